#pragma once

// A think is dozens of small functions, and calling them costs as much as scoring does.
// RECKON_FLATTEN inlines everything that a function calls, apart from what is RECKON_NOINLINE or RECKON_FLATTEN itself.

#if defined(__GNUC__)
#define RECKON_FLATTEN [[gnu::flatten, gnu::noinline]]
#define RECKON_NOINLINE [[gnu::noinline]]
#else
#define RECKON_FLATTEN
#define RECKON_NOINLINE
#endif
