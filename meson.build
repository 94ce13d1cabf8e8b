project(
  'simt', 'c',
  version: '0.1.0',
  meson_version: '>=0.61',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=release'],
)

cc = meson.get_compiler('c')
python = find_program('python3')

# No floating-point result may depend on the host, so nothing is fused behind our back.
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DSIMT_VERSION="@0@"'.format(meson.project_version()),
  '-ffp-contract=off',
  '-fno-math-errno',
  '-fno-strict-aliasing',
  cc.get_supported_arguments('-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla'),
  language: 'c',
)

if host_machine.cpu_family() == 'x86_64'
  add_project_arguments('-DSIMT_X86_BUILDS', language: 'c')
endif

root_include = include_directories('.')
system_libraries = [cc.find_library('m', required: false), dependency('threads')]
embed_files = [python, files('tools/scripts/embed_files.py')]

# Each folder adds its files to library_sources, or a library built with other flags to library_parts.
library_sources = []
library_parts = []
subdir('isa')
subdir('asm/ptx')
subdir('asm/cc')
subdir('sim')

simt_library = static_library(
  'simt_unsealed', library_sources,
  link_whole: library_parts,
  include_directories: root_include,
  dependencies: system_libraries,
)
# Linking it whole turns two functions of one name into an error, instead of a silent choice.
simt = declare_dependency(
  link_whole: simt_library,
  include_directories: root_include,
  dependencies: system_libraries,
)

# The libraries for users export their API and nothing else.
is_macos = host_machine.system() == 'darwin'
if is_macos
  export_flags = cc.get_supported_link_arguments('-Wl,-exported_symbol,_simt_*')
else
  export_flags = '-Wl,--version-script=' + meson.current_source_dir() / 'sim/api/exports.map'
endif
simt_shared = shared_library(
  'simt',
  dependencies: simt,
  link_args: export_flags,
  soversion: 0,
  install: true,
)

subdir('tools')
subdir('tools/install')

# Sealing a static library takes ELF objects and binutils, and whole programs are linked with such libraries.
objcopy = find_program('objcopy', required: false)
if objcopy.found() and not is_macos
  seal_library = [
    python, files('tools/scripts/seal_library.py'),
    '--objcopy', objcopy, '--ar', find_program('ar'), '--output', '@OUTPUT@', '--inputs', '@INPUT@',
  ]
  foreach word : cc.cmd_array()
    seal_library += '--compiler=' + word
  endforeach
  seal_library += '--export'
  custom_target(
    output: 'libsimt.a',
    input: simt_library,
    command: [seal_library, 'simt_*'],
    install: true,
    install_dir: get_option('libdir'),
  )
  subdir('sim/host')
  subdir('sim/opencl')
  subdir('sim/cuda')
  subdir('tools/toolkit')
else
  message('Whole programs, the OpenCL driver and libsimt.a need Linux with binutils, and are left out.')
endif

subdir('tests')
