library_sources += files(
  'counters.c',
)
