#ifndef SAMPLE_CHECK_H
#define SAMPLE_CHECK_H

#include <reckon.h>

#include <stdio.h>
#include <stdlib.h>

/* Ends the program after a call that failed. `object` is that call's first argument. */
static void check(reckon_handle object, reckon_status status) {
    if (status != RECKON_OK) {
        char message[1024];
        reckon_message(object, message, sizeof message);
        fprintf(stderr, "%s\n", message);
        exit(2);
    }
}

#endif
