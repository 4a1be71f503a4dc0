# The source holds the prepared trees: this builds offline, without spatch or a kernel source.
%global debug_package %{nil}
# The kernel's sources are not programs of this package.
%global __requires_exclude_from ^%{_usrsrc}/.*$
%global __provides_exclude_from ^%{_usrsrc}/.*$
%global apply %{_sbindir}/rdma-backport-apply

Name:           rdma-backport
Version:        0.2.0
Release:        1%{?dist}
Summary:        Status and fix tool for backported RDMA drivers
License:        GPL-2.0-only
Group:          System Environment/Kernel
Packager:       %{?packager}%{!?packager:The rdma-backport project}
Source0:        %{name}-%{version}.tar.gz

BuildRequires:  gcc make pkgconfig glib2-devel kmod-devel libarchive-devel
Requires:       diffutils findutils gawk kmod openssl
%if 0%{?rhel} != 7
Recommends:     dos2unix git-core
Suggests:       coccinelle
%endif

%description
Shows which mana, mlx4 and mlx5 drivers are installed and loaded, and what is
wrong with them. With git and Coccinelle, it also adds upstream fixes to the
drivers, and backports a fix to another kernel tree.

%package dkms
Summary:        Current mana, mlx4 and mlx5 drivers for older kernels
Group:          System Environment/Kernel
BuildArch:      noarch
Requires:       binutils diffutils dkms findutils gawk gcc kmod make openssl util-linux xz
Requires(preun): dkms findutils kmod util-linux
Conflicts:      %{name} < %{version}-%{release}
Conflicts:      %{name} > %{version}-%{release}

%description dkms
The RDMA and Ethernet drivers of a newer kernel, built by DKMS on each
installed kernel's own RDMA core. A kernel that cannot be served keeps its
in-box drivers. The build needs kernel-devel, but no kernel source and no
network.

"rdma-backport-apply --dry-run" says what a kernel gains and loses. The
drivers have run on device models, and not on hardware.

%prep
%setup -q

%build
make %{?_smp_mflags} tool V=1 TOOL_CFLAGS="%{optflags} -fPIE" TOOL_LDFLAGS="%{?__global_ldflags} -pie -s"

%install
make install DESTDIR=%{buildroot} PREFIX=%{_prefix} HOOK_FOLDERS="postinst.d prerm.d install.d"
gzip -9n %{buildroot}%{_mandir}/man*/*
# Most files of a prepared tree are as they were imported.
cd %{buildroot}%{_usrsrc}/%{name}-%{version}/prepared
find */tree -type f | while read -r file; do
    import=$(echo "$file" | sed 's,/tree/,/import/,')
    ! cmp -s "$import" "$file" || ln -f "$import" "$file"
done

%check
%{buildroot}%{_bindir}/%{name} --version

# No scriptlet fails: a kernel that cannot be served keeps its drivers.
# On an upgrade the drivers stay, but DKMS must let go of a source that is about to vanish.
%post dkms
if [ "$1" -gt 1 ]; then
    %{apply} --unregister </dev/null || :
fi

# By now, kernels of the same transaction are in place too.
%posttrans dkms
%{apply} </dev/null || echo "rdma-backport: see 'rdma-backport status'." >&2

%preun dkms
if [ "$1" = 0 ]; then
    %{apply} --remove </dev/null || :
    find %{_localstatedir}/cache/%{name} -delete 2>/dev/null || :
    [ ! -d %{_localstatedir}/lib/%{name} ] || echo "rdma-backport: kept your fixes and sources in %{_localstatedir}/lib/%{name}." >&2
fi

# The headers' package runs no kernel hook, and each flavour's has another name. EL7's rpm has
# only triggers by name. The folder exists once posttrans has run, and a log once a kernel was built for.
%if 0%{?rhel} == 7
%triggerin dkms -- kernel-devel, kernel-debug-devel, kernel-rt-devel, kernel-uek-devel, kernel-plus-devel, kernel-lt-devel, kernel-ml-devel
%else
%transfiletriggerin dkms -- /usr/src/kernels /usr/src/linux-
%endif
if [ -d %{_localstatedir}/lib/%{name}/kernels ] && [ ! -e /etc/dkms/no-autoinstall ]; then
    for modules in /lib/modules/*; do
        release=${modules##*/}
        if [ -d "$modules/kernel" ] && [ -e "$modules/build/include" ] &&
           [ ! -e "%{_localstatedir}/lib/%{name}/kernels/$release/build.log" ]; then
            %{apply} "$release" </dev/null || :
        fi
    done
fi

%files
%license LICENSE debian/copyright
%doc %{_datadir}/doc/%{name}
%{_bindir}/%{name}
%{_datadir}/%{name}
%{_datadir}/bash-completion/completions/%{name}
%{_mandir}/man1/%{name}.1*

%files dkms
%license LICENSE debian/copyright
%doc docs/admin.md CHANGELOG.md
%config(noreplace) %{_sysconfdir}/%{name}.conf
%{_sysconfdir}/kernel/postinst.d/dkms-%{name}
%{_sysconfdir}/kernel/postinst.d/zz-%{name}
%{_sysconfdir}/kernel/prerm.d/10-%{name}
%{_exec_prefix}/lib/kernel/install.d/41-%{name}.install
%{_exec_prefix}/lib/kernel/install.d/96-%{name}.install
%{apply}
%{_usrsrc}/%{name}-%{version}
%{_mandir}/man5/%{name}.conf.5*
%{_mandir}/man8/%{name}-apply.8*

%changelog
* Tue Dec 29 2026 The rdma-backport project <rdma-backport@example.org> - 0.2.0
- CHANGELOG.md has the upgrade steps.

* Fri Dec 25 2026 The rdma-backport project <rdma-backport@example.org> - 0.1.0
- First release.
