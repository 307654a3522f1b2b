#pragma once

// A think is dozens of small functions, and calling them costs as much as scoring does.
// RECKON_FLAT inlines everything that a function calls, apart from what is RECKON_APART or RECKON_FLAT itself.

#if defined(__GNUC__)
#define RECKON_FLAT [[gnu::flatten, gnu::noinline]]
#define RECKON_APART [[gnu::noinline]]
#else
#define RECKON_FLAT
#define RECKON_APART
#endif
