library_sources += files(
  'access.c',
  'atomics.c',
  'banks.c',
  'barrier.c',
  'bind.c',
  'builtins.c',
  'call.c',
  'coalescer.c',
  'collective.c',
  'commit.c',
  'device_printf.c',
  'divergence_independent.c',
  'divergence_stack.c',
  'emit.c',
  'fault.c',
  'launch.c',
  'pattern.c',
  'progress.c',
  'skipped_barrier.c',
  'sm.c',
  'store_log.c',
  'warp.c',
)

subdir('handlers')
subdir('scalar')
subdir('texture')
