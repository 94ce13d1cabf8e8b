unit_tests = files(
  'assemble.c',
  'test_constants.c',
  'test_instructions.c',
  'test_limits.c',
  'test_modules.c',
  'test_round_trip.c',
)
