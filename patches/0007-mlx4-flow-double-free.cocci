// SPDX-License-Identifier: GPL-2.0-only
// Title: IB/mlx4: Keep a flow that could not be detached
// File: drivers/infiniband/hw/mlx4/main.c
// Affects: -> reg_id \[ \w+ \] \. mirror
// Faulty: \} kfree \( mflow \) ; return ret ;
// Present: if \( ! ret \) kfree \( mflow \) ; return ret ;
//
// After an error ib_core keeps the flow and destroys it again, so it must not be freed. The
// rules that did go are forgotten, and the next attempt detaches only the others.

@@
identifier mflow, rules, detach, i, err, ret;
expression more, dev;
@@
  while (
- 	more && mflow->rules[i].id
+ 	more
  ) {
- 	err = detach(dev, mflow->rules[i].id);
- 	if (err)
- 		ret = err;
+ 	if (mflow->rules[i].id) {
+ 		err = detach(dev, mflow->rules[i].id);
+ 		if (err)
+ 			ret = err;
+ 		else
+ 			mflow->rules[i].id = 0;
+ 	}
  	if (mflow->rules[i].mirror) {
  		err = detach(dev, mflow->rules[i].mirror);
- 		if (err)
- 			ret = err;
+ 		if (err)
+ 			ret = err;
+ 		else
+ 			mflow->rules[i].mirror = 0;
  	}
  	i++;
  }
- kfree(mflow);
+ if (!ret)
+ 	kfree(mflow);
  return ret;
