#define BOOST_TEST_MODULE svmip
#include <boost/test/unit_test.hpp>
