library_sources += files(
  'access_view.c',
  'catalogue.c',
  'issue_log.c',
  'nesting.c',
  'profile.c',
  'recorder.c',
  'recording.c',
  'step_log.c',
)
