# Writes OUTPUT, which defines pipeline::version() as VERSION and a hash of BUILT_WITH and the sources under ROOT.

file(GLOB_RECURSE sources RELATIVE ${ROOT} ${ROOT}/src/*.cpp ${ROOT}/src/*.hpp ${ROOT}/schemas/*.fbs)
set(hashes "${BUILT_WITH}")
foreach(source IN LISTS sources)
    file(SHA1 ${ROOT}/${source} hash)
    string(APPEND hashes ${hash})
endforeach()
string(SHA1 hash "${hashes}")
string(SUBSTRING ${hash} 0 12 hash)

file(WRITE ${OUTPUT} "#include \"pipeline/version.hpp\"
const char* navbake::pipeline::version() { return \"${VERSION}+${hash}\"; }
")
