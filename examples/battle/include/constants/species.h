#pragma once

#define SPECIES_NONE      0
#define SPECIES_KINDLEKIT 1
#define SPECIES_PUDDLET   2
#define SPECIES_MOSSBACK  3
