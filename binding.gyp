# The cross build takes its sources and flags from here too, through scripts/build/gyp.ts.
{
  'variables': {
    # 1 makes warnings errors and builds the tests in test/native. `npm test` sets it.
    'brwhash_checks%': 0,
    'flags': [
      '-O3', '-fvisibility=hidden', '-fno-strict-aliasing',
      '-Wall', '-Wextra', '-Wshadow', '-Wconversion',
      # As a system header it is exempt from those warnings. The compiler runs in build/.
      '-isystem', '../node_modules/node-addon-api',
    ],
    'avx2_flags': ['-mavx2', '-mbmi2'],
    'avx512_flags': [
      '-mavx2', '-mbmi2', '-mavx512f', '-mavx512vl', '-mavx512bw', '-mavx512dq',
      # One stray 512-bit instruction slows some CPUs down, so only the source may ask for them.
      '-mprefer-vector-width=256',
    ],
  },
  'target_defaults': {
    'include_dirs': ['native'],
    'cflags': ['<@(flags)', '-fPIC'],
    'xcode_settings': {'OTHER_CFLAGS': ['<@(flags)']},
    'conditions': [
      ['target_arch=="x64"', {'defines': ['BRWHASH_X86_64']}],
      ['target_arch=="arm64"', {'defines': ['BRWHASH_ARM64']}],
      ['brwhash_checks==1', {
        'cflags': ['-Werror'],
        'xcode_settings': {'OTHER_CFLAGS': ['-Werror']},
      }],
    ],
  },
  'targets': [
    {
      'target_name': 'brwhash',
      'sources': ['native/addon/addon.cc'],
      'dependencies': ['brwhash_backends'],
      'defines': [
        'NAPI_VERSION=8',
        'NAPI_DISABLE_CPP_EXCEPTIONS',
        # A worker that is being terminated cannot throw, which must not end the process.
        'NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS',
      ],
      'conditions': [
        ['OS=="linux"', {'sources': ['native/addon/glibc.cc']}],
        ['OS=="win"', {'sources': ['native/addon/windows.cc']}],
      ],
    },
    {
      'target_name': 'brwhash_backends',
      'type': 'static_library',
      'sources': ['native/lib/cpu.cc', 'native/lib/tables/portable.cc'],
      'conditions': [['target_arch=="x64"', {
        'dependencies': [
          'brwhash_sse41', 'brwhash_avx2', 'brwhash_pclmul', 'brwhash_avx2_pclmul', 'brwhash_vpclmul',
          'brwhash_sha_ni', 'brwhash_avx512', 'brwhash_avx512ifma',
        ],
      }], ['target_arch=="arm64"', {
        # NEON needs no flag.
        'sources': ['native/lib/tables/neon.cc'],
        'dependencies': ['brwhash_arm_crypto', 'brwhash_arm_sha512'],
      }]],
    },
  ],
  'conditions': [
    # Targets of their own, so that only code behind a CPU check is compiled with their flags.
    ['target_arch=="x64"', {
      'targets': [{
        'target_name': 'brwhash_sse41',
        'type': 'static_library',
        'sources': ['native/lib/tables/sse41.cc', 'native/lib/asm/sha2_sse41.S'],
        'cflags': ['-msse4.1'],
        'xcode_settings': {'OTHER_CFLAGS': ['-msse4.1']},
      }, {
        'target_name': 'brwhash_sha_ni',
        'type': 'static_library',
        'sources': ['native/lib/tables/sha_ni.cc'],
        'cflags': ['-msse4.1', '-msha'],
        'xcode_settings': {'OTHER_CFLAGS': ['-msse4.1', '-msha']},
      }, {
        'target_name': 'brwhash_pclmul',
        'type': 'static_library',
        'sources': ['native/lib/tables/pclmul.cc'],
        'cflags': ['-msse4.1', '-mpclmul'],
        'xcode_settings': {'OTHER_CFLAGS': ['-msse4.1', '-mpclmul']},
      }, {
        'target_name': 'brwhash_avx2_pclmul',
        'type': 'static_library',
        'sources': ['native/lib/tables/avx2_pclmul.cc'],
        'cflags': ['<@(avx2_flags)', '-mpclmul'],
        'xcode_settings': {'OTHER_CFLAGS': ['<@(avx2_flags)', '-mpclmul']},
      }, {
        'target_name': 'brwhash_vpclmul',
        'type': 'static_library',
        'sources': ['native/lib/tables/vpclmul.cc'],
        'cflags': ['<@(avx2_flags)', '-mpclmul', '-mvpclmulqdq'],
        'xcode_settings': {'OTHER_CFLAGS': ['<@(avx2_flags)', '-mpclmul', '-mvpclmulqdq']},
      }, {
        'target_name': 'brwhash_avx512',
        'type': 'static_library',
        'sources': ['native/lib/tables/avx512.cc'],
        'cflags': ['<@(avx512_flags)'],
        'xcode_settings': {'OTHER_CFLAGS': ['<@(avx512_flags)']},
      }, {
        'target_name': 'brwhash_avx512ifma',
        'type': 'static_library',
        'sources': ['native/lib/tables/avx512ifma.cc'],
        'cflags': ['<@(avx512_flags)', '-mavx512ifma'],
        'xcode_settings': {'OTHER_CFLAGS': ['<@(avx512_flags)', '-mavx512ifma']},
      }, {
        'target_name': 'brwhash_avx2',
        'type': 'static_library',
        'sources': [
          'native/lib/tables/avx2.cc',
          'native/lib/asm/brw_adx.S', 'native/lib/asm/brw_avx2.S', 'native/lib/asm/poly_avx2.S',
          'native/lib/asm/sha2_avx2.S', 'native/lib/asm/sip_avx2.S',
        ],
        'cflags': ['<@(avx2_flags)'],
        'xcode_settings': {'OTHER_CFLAGS': ['<@(avx2_flags)']},
      }],
    }],
    ['target_arch=="arm64"', {
      'targets': [{
        'target_name': 'brwhash_arm_crypto',
        'type': 'static_library',
        'sources': ['native/lib/tables/pmull.cc', 'native/lib/tables/arm_sha256.cc'],
        'cflags': ['-march=armv8-a+crypto'],
        'xcode_settings': {'OTHER_CFLAGS': ['-march=armv8-a+crypto']},
      }, {
        'target_name': 'brwhash_arm_sha512',
        'type': 'static_library',
        'sources': ['native/lib/tables/arm_sha512.cc'],
        'cflags': ['-march=armv8.2-a+sha3'],
        'xcode_settings': {'OTHER_CFLAGS': ['-march=armv8.2-a+sha3']},
      }],
    }],
    ['brwhash_checks==1', {
      'targets': [{
        'target_name': 'bounds_test',
        'type': 'executable',
        'sources': ['test/native/bounds.cc'],
        'dependencies': ['brwhash_backends'],
      }, {
        'target_name': 'tables_test',
        'type': 'executable',
        'sources': ['test/native/tables.cc'],
        'dependencies': ['brwhash_backends'],
      }],
    }],
    ['target_arch=="x64" and brwhash_checks==1', {
      'targets': [{
        'target_name': 'twin_test',
        'type': 'executable',
        'sources': ['test/native/twin.cc'],
        'dependencies': ['brwhash_avx2'],
        'cflags': ['<@(avx2_flags)'],
        'xcode_settings': {'OTHER_CFLAGS': ['<@(avx2_flags)']},
      }, {
        'target_name': 'wide_test',
        'type': 'executable',
        'sources': [
          'test/native/wide/main.cc', 'test/native/wide/model_avx512.cc',
          'test/native/wide/model_ifma.cc',
        ],
        'dependencies': ['brwhash_backends'],
        # The model passes vectors that are wider than its registers.
        'cflags': ['<@(avx2_flags)', '-Wno-psabi'],
        'xcode_settings': {'OTHER_CFLAGS': ['<@(avx2_flags)', '-Wno-psabi']},
      }, {
        'target_name': 'sha2_twin_avx2',
        'type': 'executable',
        'sources': ['test/native/sha2_twin.cc'],
        'defines': ['BRWHASH_AVX2'],
        'dependencies': ['brwhash_avx2'],
        'cflags': ['<@(avx2_flags)'],
        'xcode_settings': {'OTHER_CFLAGS': ['<@(avx2_flags)']},
      }, {
        'target_name': 'sha2_twin_sse4_1',
        'type': 'executable',
        'sources': ['test/native/sha2_twin.cc'],
        'defines': ['BRWHASH_SSE41'],
        'dependencies': ['brwhash_sse41'],
        'cflags': ['-msse4.1'],
        'xcode_settings': {'OTHER_CFLAGS': ['-msse4.1']},
      }],
    }],
  ],
}
