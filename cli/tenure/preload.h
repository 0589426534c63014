/* Finds the drop-in that came with this command, and asks the dynamic loader for it. */
#ifndef CLI_TENURE_PRELOAD_H
#define CLI_TENURE_PRELOAD_H

/* Puts the drop-in ahead of whatever the environment already preloads, or ends the process. */
void preload_drop_in(void);

#endif
