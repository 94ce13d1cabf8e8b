built_in_headers = files(
  'c_prelude.h',
  'cuda_prelude.h',
)

library_sources += custom_target(
  'built_in_headers',
  input: built_in_headers,
  output: 'built_in_headers.c',
  command: [embed_files, 'cc_builtin_headers', meson.current_source_dir(), '@OUTPUT@', '@INPUT@'],
)
