# Each folder sets `unit_tests` to its files, and becomes one program.
unit_test_main = static_library('unit_test_main', 'unit_test.c', dependencies: [simt, check])

foreach folder : [
  'api',
  'core',
  'exec',
  'isa',
  'load',
  'ptx',
  'timed',
  'timing',
]
  subdir(folder)
  program = executable('test_' + folder, unit_tests, link_with: unit_test_main, dependencies: [simt, check])
  test(folder, program, suite: 'unit', timeout: 600)
endforeach
