library_sources += files(
  'barrier_joins.c',
  'blame.c',
  'call_graph.c',
  'constants.c',
  'image.c',
  'occupancy.c',
  'ops.c',
  'program.c',
  'registers.c',
  'rejoin.c',
  'runs.c',
  'source_view.c',
  'space_map.c',
  'variables.c',
)

subdir('timed')
