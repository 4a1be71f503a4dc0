/* What spatch must know, beyond what the tool tells it, to parse the code that we rewrite. */
#define __maybe_unused
#define for_each_numa_hop_mask(mask, node) YACFE_ITERATOR
