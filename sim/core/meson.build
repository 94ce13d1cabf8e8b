library_sources += files(
  'config.c',
  'counters.c',
  'finding.c',
  'json.c',
  'memory.c',
  'pages.c',
  'phrase.c',
  'real.c',
  'settings.c',
  'texture.c',
  'unwritten.c',
)

library_sources += custom_target(
  'preset_files',
  input: ['presets/g80', 'presets/gtx480', 'presets/rtx2080', 'presets/a100', 'presets/h100', 'presets/toy'],
  output: 'preset_files.c',
  command: [embed_files, 'preset_files', meson.current_source_dir() / 'presets', '@OUTPUT@', '@INPUT@'],
)
