// SPDX-License-Identifier: GPL-2.0-only
// Replaces: system_percpu_wq system_dfl_wq
// Note: The system work queues have their older names.

@@
symbol system_percpu_wq;
@@
- system_percpu_wq
+ system_wq

@@
symbol system_dfl_wq;
@@
- system_dfl_wq
+ system_unbound_wq
