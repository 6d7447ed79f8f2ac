#define BRWHASH_ISA arm_sha512
#define BRWHASH_ARM_SHA512
#define BRWHASH_HOLDS BRWHASH_OF_SHA512
#include "backends/tables.h"
#include "core/table.h"

const brwhash::Table brwhash::kArmSha512Table = arm_sha512::table("arm_sha512");
