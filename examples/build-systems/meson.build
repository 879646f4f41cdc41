project('checksum', 'c', default_options: ['buildtype=minsize'])

tailor_flags = get_option('tailor_flags')
stamp = custom_target(output: 'app.stamp', build_always_stale: true,
  command: [find_program('tailor-cc'), '--tailor-stamp=@OUTPUT@', tailor_flags])

checksum = static_library('checksum', 'checksum.c')
executable('app', 'main.c', link_with: checksum, link_args: tailor_flags, link_depends: stamp)
