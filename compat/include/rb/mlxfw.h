/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_MLXFW_H
#define RB_RB_MLXFW_H

/*
 * For the file of mlx5_core that flashes firmware. Before 5.7, mlxfw had other structs, and no
 * header of the kernel shows which it has. So a kernel that may be as old gets the baseline's
 * mlxfw as a part of mlx5_core, and its own stays for its other users. Without the option there
 * is no flashing, as with the in-box driver.
 */
#if !defined(HAVE_DEVLINK_FLASH_PARAMS) && IS_ENABLED(CONFIG_MLXFW)
#pragma push_macro("pr_fmt")
#pragma push_macro("EXPORT_SYMBOL")
#pragma push_macro("MODULE_INFO")
#undef EXPORT_SYMBOL
#undef MODULE_INFO
#define EXPORT_SYMBOL(name) struct rb_no_thunk
#define MODULE_INFO(...) struct rb_no_thunk

#undef pr_fmt
#include <drivers/net/ethernet/mellanox/mlxfw/mlxfw_fsm.c>
#undef pr_fmt
#include <drivers/net/ethernet/mellanox/mlxfw/mlxfw_mfa2.c>
#undef pr_fmt
#include <drivers/net/ethernet/mellanox/mlxfw/mlxfw_mfa2_tlv_multi.c>

#pragma pop_macro("MODULE_INFO")
#pragma pop_macro("EXPORT_SYMBOL")
#pragma pop_macro("pr_fmt")
#endif

#endif
