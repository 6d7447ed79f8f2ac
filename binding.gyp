# The addon. Its sources and flags are in native/sources.json, which docs/internals/development.md
# explains. Each group there is a target, so that only code behind a CPU check gets its flags.
{
  'includes': ['native/sources.json'],
  # 1 makes warnings errors.
  'variables': {'strict%': 0},
  'target_defaults': {
    # Node's default of 1 would forbid the type 'none', which other architectures' groups get.
    'variables': {'standalone_static_library': 0},
    'include_dirs': ['native'],
    'cflags': ['<@(flags)', '-fPIC'],
    'conditions': [
      ['target_arch=="x64"', {'cflags': ['<@(x64_flags)']}],
      ['target_arch=="arm64"', {'cflags': ['<@(arm64_flags)']}],
      ['strict==1', {'cflags': ['-Werror']}],
    ],
    'target_conditions': [
      ['_arch not in ("any", "native", "<(target_arch)")', {'type': 'none', 'sources=': []}],
      ['OS=="mac"', {'xcode_settings': {'OTHER_CFLAGS': ['>@(_cflags)']}}],
    ],
  },
  'targets': [{
    'target_name': 'brwhash',
    'arch': 'native',
    'sources': ['<@(addon_files)'],
    'dependencies': [
      '<!@(node -p "require(\'./native/sources.json\').targets.map((t) => t.target_name).join(\' \')")',
    ],
    # As a system header it is exempt from the warnings. The compiler runs in build/.
    'cflags': ['<@(addon_flags)', '-isystem../node_modules/node-addon-api'],
    'conditions': [
      ['OS=="linux"', {'sources': ['<@(addon_linux_files)']}],
      ['OS=="win"', {'sources': ['<@(addon_win_files)']}],
    ],
  }],
}
