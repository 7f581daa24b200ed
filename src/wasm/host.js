// An Emscripten library: it defines the host_ functions that C declares, each as a call to `Module.host`.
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
  "order_triangles",
  "simplify",
  "encode_meshopt",
  "encode_draco",
  "encode_webp",
  "take_encoded",
])
  mergeInto(LibraryManager.library, {
    [`host_${name}`]: new Function(`return Module.host.${name}(...arguments);`),
  });
