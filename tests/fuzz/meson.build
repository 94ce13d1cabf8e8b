# tools/fuzz links the targets with libFuzzer. In any other build they run the files that they are given.
if get_option('c_args').contains('-fsanitize=fuzzer-no-link')
  fuzz_driver = 'mutator.c'
  fuzz_link_args = ['-fsanitize=fuzzer']
else
  fuzz_driver = 'replay.c'
  fuzz_link_args = []
endif

fuzz_support = static_library('fuzz_support', fuzz_driver, 'input.c', 'launch.c', include_directories: root_include)

foreach target : ['compiler', 'configuration', 'data', 'ptx', 'run-file']
  executable(
    'fuzz-' + target, target.underscorify() + '.c',
    c_args: '-DSIMT_SOURCE_FOLDER="@0@"'.format(meson.project_source_root()),
    link_whole: fuzz_support,
    link_with: target == 'run-file' ? regression_support : tool_support,
    link_args: fuzz_link_args,
    dependencies: simt,
  )
endforeach
