# Wraps the modules for one kernel. "make kmod-rpm" builds them, and defines
# kver, kmod_files, kmod_version, kmod_release and project.
%global debug_package %{nil}
%global _build_id_links none
# Stripping would take the signatures off.
%global __os_install_post %{nil}
%global home %{_exec_prefix}/lib/rdma-backport/kmod/%{kver}

# The kernel is in the name, so that the packages for several can be installed together.
Name:           kmod-rdma-backport-%{kver}
Version:        %{kmod_version}
Release:        %{kmod_release}%{?dist}
Summary:        Current mana, mlx4 and mlx5 drivers for one kernel
License:        GPL-2.0-only
Group:          System Environment/Kernel
Packager:       %{?packager}%{!?packager:The rdma-backport project}

# A release with more dashes is no rpm version, and so not from an rpm.
%if "%(echo %{kver} | tr -cd -)" == "-"
Requires:       kernel-uname-r = %{kver}
%endif
Requires:       bash diffutils findutils gawk kmod openssl util-linux
Requires(preun): findutils kmod util-linux
Conflicts:      rdma-backport-dkms
AutoReqProv:    no

%description
The drivers of a newer kernel, built for %{kver}
and for its own RDMA core. They take precedence over the in-box drivers once
the host's checks have passed.

%prep
cp %{project}/LICENSE %{project}/debian/copyright .

%build

%install
cp -a %{kmod_files}/etc %{kmod_files}/usr %{buildroot}

# A refusal leaves the in-box drivers, and must not hold up the kernel's update.
%posttrans
%{home}/host/kmod-step install || :

%preun
if [ "$1" = 0 ]; then
    %{home}/host/kmod-step remove || :
fi

%files
%license LICENSE copyright
%dir %{_exec_prefix}/lib/rdma-backport
%dir %{_exec_prefix}/lib/rdma-backport/kmod
%{home}
%{_sysconfdir}/kernel/postinst.d/rdma-backport-*
%{_exec_prefix}/lib/kernel/install.d/96-rdma-backport-*.install

%changelog
* Tue Dec 29 2026 The rdma-backport project <rdma-backport@example.org> - 0.2.0
- CHANGELOG.md has the upgrade steps.

* Fri Dec 25 2026 The rdma-backport project <rdma-backport@example.org> - 0.1.0
- First release.
