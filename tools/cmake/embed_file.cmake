# Writes OUTPUT, which defines navbake::inspect::FUNCTION() as the bytes of INPUT.

file(READ ${INPUT} bytes HEX)
string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
file(WRITE ${OUTPUT} "#include \"inspect/view/view.hpp\"
static const unsigned char kBytes[] = {${bytes}0};
std::string_view navbake::inspect::${FUNCTION}() { return {reinterpret_cast<const char*>(kBytes), sizeof kBytes - 1}; }
")
