#define BRWHASH_ISA arm_sha512
#define BRWHASH_ARM_SHA512
#define BRWHASH_HOLDS BRWHASH_OF_SHA512
#include "lib/table.h"
#include "lib/tables/tables.h"

const brwhash::Table brwhash::kArmSha512Table = arm_sha512::table("arm_sha512");
