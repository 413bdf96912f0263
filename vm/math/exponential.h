// What exp and pow share.
#pragma once

// The c for which exp r = 1 + r + r c / (2 - c), for |r| up to ln 2 / 2.
double exponential_kernel(double r);
