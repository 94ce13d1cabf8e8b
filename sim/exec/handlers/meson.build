# These files are compiled once for each vector build; the library picks one when it runs.
handler_sources = files(
  'approximate.c',
  'arithmetic.c',
  'atomic.c',
  'bits.c',
  'carry.c',
  'compare.c',
  'convert.c',
  'float.c',
  'fresh_frame.c',
  'half.c',
  'integer.c',
  'memory.c',
  'word_loads.c',
)

vector_builds = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  avx2_flags = ['-mavx2', '-mfma', '-mbmi', '-mbmi2', '-mpopcnt', '-mf16c']
  avx512_flags = ['-mavx512f', '-mavx512vl', '-mavx512bw', '-mavx512dq', '-mprefer-vector-width=512']
  vector_builds += {'avx2': avx2_flags, 'avx512': avx2_flags + avx512_flags}
endif

# Nobody reads the host's exception flags.
handler_flags = ['-O3', '-fno-trapping-math']
if cc.get_id() == 'clang'
  # It would unroll a loop over 32 lanes before trying to vectorise it, and then fail to.
  handler_flags += ['-mllvm', '-unroll-full-max-count=8']
elif cc.get_id() == 'gcc'
  # A copy of 32 lanes must stay in whole vectors, not become memcpy.
  handler_flags += '-fno-tree-loop-distribute-patterns'
endif
# Unrolled lane loops take many minutes to compile with a sanitizer.
if get_option('b_sanitize') != 'none'
  handler_flags = ['-O1']
endif

foreach build, flags : vector_builds
  library_parts += static_library(
    'handlers_' + build, handler_sources,
    c_args: handler_flags + flags + ['-DVECTOR_BUILD=' + build],
    include_directories: root_include,
  )
endforeach
