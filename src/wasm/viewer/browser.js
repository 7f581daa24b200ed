// An Emscripten library: it defines the browser_ functions of browser.c.
/* global mergeInto, LibraryManager, UTF8ToString */
for (const name of ["sin", "cos", "tan", "asin", "acos", "atan2", "pow", "log"])
  mergeInto(LibraryManager.library, {
    [`browser_${name}`]: new Function("a", "b", `return Math.${name}(a, b);`),
  });
mergeInto(LibraryManager.library, {
  /** @type {(text: number) => number} */
  browser_parse_float: function (text) {
    return parseFloat(UTF8ToString(text));
  },
});
