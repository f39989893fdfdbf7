// <windows.h> makes macros of min and max. A header that calls them puts its code between this file and pop_macros.h.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
