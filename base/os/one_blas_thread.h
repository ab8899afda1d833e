/* OpenBLAS starts a spinning thread, and reserves 128 MB, for each core that it sees as it loads.
 * We never use them, and no call of ours comes early enough to say so. So until main() begins,
 * the process shows it only one core. */
#pragma once

void reveal_all_cores(void);
