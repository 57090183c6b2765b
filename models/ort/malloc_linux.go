package ort

/*
#include <malloc.h>

// glibc reserves 64 MB of addresses for each thread that allocates, which under a limit such as
// "ulimit -v" leaves none for ink. The runtime pools its own memory, so sharing costs no time.
__attribute__((constructor)) static void share_one_arena(void) {
#ifdef M_ARENA_MAX
	mallopt(M_ARENA_MAX, 1);
#endif
}
*/
import "C"
