#define BRWHASH_ISA arm_sha256
#define BRWHASH_ARM_SHA256
#define BRWHASH_HOLDS BRWHASH_OF_SHA256
#include "lib/table.h"
#include "lib/tables/tables.h"

const brwhash::Table brwhash::kArmSha256Table = arm_sha256::table("arm_sha256");
