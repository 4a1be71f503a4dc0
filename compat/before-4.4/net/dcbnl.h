/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_NET_DCBNL_H
#define RB_BEFORE_4_4_NET_DCBNL_H

#include_next <net/dcbnl.h>

/* These let QCN's callbacks compile. Nothing calls them. */
enum dcbnl_cndd_states {
	DCB_CNDD_INTERIOR_READY = 3,
};

#define RB_FOR_EACH_CLASS(name) name[IEEE_8021QAZ_MAX_TCS]

struct ieee_qcn {
	u8 RB_FOR_EACH_CLASS(rpg_enable);
	u32 RB_FOR_EACH_CLASS(rppp_max_rps), RB_FOR_EACH_CLASS(rpg_time_reset),
		RB_FOR_EACH_CLASS(rpg_byte_reset), RB_FOR_EACH_CLASS(rpg_threshold),
		RB_FOR_EACH_CLASS(rpg_max_rate), RB_FOR_EACH_CLASS(rpg_ai_rate),
		RB_FOR_EACH_CLASS(rpg_hai_rate), RB_FOR_EACH_CLASS(rpg_gd),
		RB_FOR_EACH_CLASS(rpg_min_dec_fac), RB_FOR_EACH_CLASS(rpg_min_rate),
		RB_FOR_EACH_CLASS(cndd_state_machine);
};

struct ieee_qcn_stats {
	u64 RB_FOR_EACH_CLASS(rppp_rp_centiseconds);
	u32 RB_FOR_EACH_CLASS(rppp_created_rps);
};

#endif
