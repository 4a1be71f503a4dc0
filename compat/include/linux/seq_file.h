/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_SEQ_FILE_H
#define RB_LINUX_SEQ_FILE_H

#include_next <linux/seq_file.h>

#ifndef DEFINE_SEQ_ATTRIBUTE
#define DEFINE_SEQ_ATTRIBUTE(name)                                                           \
	static int name##_open(struct inode *inode, struct file *file)                       \
	{                                                                                    \
		int err = seq_open(file, &name##_sops);                                      \
                                                                                             \
		if (!err)                                                                    \
			((struct seq_file *)file->private_data)->private = inode->i_private; \
		return err;                                                                  \
	}                                                                                    \
	static const struct file_operations name##_fops = {                                  \
		.owner = THIS_MODULE,                                                        \
		.open = name##_open,                                                         \
		.read = seq_read,                                                            \
		.llseek = seq_lseek,                                                         \
		.release = seq_release,                                                      \
	}
#endif

#endif
