# Sets TENURE_HAS_TEST_TOOLS, or says what is missing. What is missing is looked for again next time.

find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)

include(CheckLanguage)
check_language(CXX)

if(NOT CMAKE_CXX_COMPILER)
    unset(CMAKE_CXX_COMPILER CACHE)
    message(STATUS "Tenure's tests are off: no C++ compiler. `make test` installs one.")
elseif(NOT CMOCKA_INCLUDE_DIR OR NOT CMOCKA_LIBRARY)
    message(STATUS "Tenure's tests are off: no cmocka. `make test` installs it.")
else()
    enable_language(CXX)
    set(TENURE_HAS_TEST_TOOLS ON)
endif()
