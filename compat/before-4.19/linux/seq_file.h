/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_LINUX_SEQ_FILE_H
#define RB_BEFORE_4_19_LINUX_SEQ_FILE_H

#include_next <linux/seq_file.h>

#ifndef DEFINE_SHOW_ATTRIBUTE
#define DEFINE_SHOW_ATTRIBUTE(name)                                               \
	static int name##_open(struct inode *inode, struct file *file)            \
	{                                                                         \
		return single_open(file, name##_show, inode->i_private);          \
	}                                                                         \
	static const struct file_operations name##_fops = { .owner = THIS_MODULE, \
							    .open = name##_open,  \
							    .read = seq_read,     \
							    .llseek = seq_lseek,  \
							    .release = single_release }
#endif

#endif
