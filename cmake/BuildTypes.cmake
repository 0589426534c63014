# Defaults for a build of Tenure alone. They must be in the cache before project() fills it.

if(TENURE_SANITIZE)
    set(CMAKE_BUILD_TYPE Debug CACHE STRING "Release, or Debug for assertions")
else()
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, or Debug for assertions")
endif()

# Debug builds are optimized too: the tests allocate gigabytes.
foreach(language C CXX)
    set(CMAKE_${language}_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Flags for Release builds")
    set(CMAKE_${language}_FLAGS_DEBUG "-O1 -g" CACHE STRING "Flags for Debug builds")
endforeach()

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
