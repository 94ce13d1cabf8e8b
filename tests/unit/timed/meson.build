unit_tests = files(
  'fixture.c',
  'test_blocks.c',
  'test_instructions.c',
  'test_matching.c',
  'test_registers.c',
  'test_scheduling.c',
)
