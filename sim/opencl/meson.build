opencl_api = static_library(
  'opencl_api',
  'absent.c',
  'context.c',
  'copies.c',
  'device.c',
  'event.c',
  'formats.c',
  'icd.c',
  'image.c',
  'kernel.c',
  'mapping.c',
  'memory.c',
  'ndrange.c',
  'object.c',
  'platform.c',
  'program.c',
  'queue.c',
  'sampler.c',
  'transfer.c',
  include_directories: [root_include, include_directories('include')],
)
opencl_static = custom_target(
  output: 'libOpenCL_static.a',
  input: [opencl_api, host_parts],
  command: [seal_library, 'cl[A-Z]*', host_clock_symbols],
)

# For the system's loader. It stays loaded, because it reports when the program ends.
opencl_driver = shared_module(
  'simt-opencl',
  link_whole: [opencl_api, host_parts],
  dependencies: system_libraries,
  link_args: ['-Wl,--version-script=' + meson.current_source_dir() / 'exports.map', '-Wl,-Bsymbolic', '-Wl,-z,nodelete'],
  install: true,
  install_dir: private_folder,
)
configure_file(
  input: 'simt.icd.in',
  output: 'simt.icd',
  configuration: {'driver': opencl_driver.full_path()},
)
installed_icd = configure_file(
  input: 'simt.icd.in',
  output: 'installed.icd',
  configuration: {'driver': get_option('prefix') / private_folder / 'libsimt-opencl.so'},
)
install_data(installed_icd, install_dir: private_folder, rename: 'simt.icd')

opencl_headers = files(
  'include/CL/cl.h',
  'include/CL/cl_constants.h',
  'include/CL/cl_ext.h',
  'include/CL/cl_gl.h',
  'include/CL/cl_platform.h',
  'include/CL/opencl.h',
)
