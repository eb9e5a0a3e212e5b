#pragma once

// RapidCheck's adapter must come after GoogleTest.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
