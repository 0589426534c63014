/* The flags of `tenure run`: one for each row of the option table. */
#ifndef CLI_TENURE_FLAGS_H
#define CLI_TENURE_FLAGS_H

/* Sets the variable of the flag at `arguments[0]`, and returns the arguments after the flag and its
 * value. A bad flag or value ends the process. */
char **flags_apply(char **arguments);

void flags_print_help(void);

#endif
