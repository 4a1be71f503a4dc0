// Two callbacks that an older PCI core has no slots for.
//
// providers: mlx5
// covers: \.sriov_(get_vf_total_msix|set_msix_vec_count)\b

@sriov_get_vf_total_msix@
identifier ops;
expression value;
@@
 struct pci_driver ops = {
+#ifdef HAVE_PCI_SRIOV_MSIX
 	.sriov_get_vf_total_msix = value,
+#endif
 };

@sriov_set_msix_vec_count@
identifier ops;
expression value;
@@
 struct pci_driver ops = {
+#ifdef HAVE_PCI_SRIOV_MSIX
 	.sriov_set_msix_vec_count = value,
+#endif
 };
