// This was a feature flag. In ndo_fix_features, the core overwrites dev->features with the result.
//
// providers: mlx5
// covers: ->netns_(immutable|local)\b
// optional: 6.10's drivers have no such code

@@
identifier f, dev, features;
identifier member = { netns_immutable, netns_local };
expression on;
typedef netdev_features_t;
@@
 f(struct net_device *dev, netdev_features_t features)
 {
 <...
-dev->member = on;
+rb_set_netns_immutable(dev, features, on);
 ...>
 }

@@
identifier member = { netns_immutable, netns_local };
expression dev, on;
@@
-dev->member = on;
+rb_set_netns_immutable(dev, dev->features, on);
