/* OpenBLAS starts a spinning thread, and reserves 128 MB, for each core that it sees as it loads.
 * We never use them, and no call of ours comes early enough to say so. So until main() begins,
 * the process shows it only one core. On Windows it loads at our first call, and is told then. On
 * macOS it uses OpenMP, which starts no thread until one is needed.
 *
 * The single-threaded build of OpenBLAS is no way out. Its pool of work spaces has no lock, so
 * products come out wrong when several threads call it at once, as ours do. */
#pragma once

void reveal_all_cores(void);
