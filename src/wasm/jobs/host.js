// An Emscripten library: it defines the functions of host.h, each as a call to `Module.host`.
/* global mergeInto, LibraryManager */
for (const name of [
  "file_size",
  "take_file",
  "report_progress",
  "expect_work",
  "draco_open",
  "draco_read_indices",
  "draco_read_attribute",
  "draco_close",
  "decode_meshopt",
  "parse_xml",
  "decode_picture",
])
  mergeInto(LibraryManager.library, {
    [`host_${name}`]: new Function(`return Module.host.${name}(...arguments);`),
  });
