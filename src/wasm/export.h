/* export.h: marks a function that JavaScript calls, as `module._name(...)`.
 *
 * Only numbers cross the border. A pointer arrives there as a signed 32-bit number, so JavaScript
 * applies `>>> 0`, and takes a new view of the memory after each call, since it may have grown. */
#pragma once

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a declaration */
#define WASM_EXPORT(declaration)                                                                   \
    __attribute__((used)) declaration;                                                             \
    declaration
/* NOLINTEND(bugprone-macro-parentheses) */
