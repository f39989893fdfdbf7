# navbake_add_assets(<target> SOURCES <file>... [BASE_DIR <dir>] [OUTPUT_DIR <dir>] [FLAGS <flag>...] [EXCLUDE_FROM_ALL])
# navbake_add_assets(<target> DIRECTORY <dir> [OUTPUT_DIR <dir>] [FLAGS <flag>...] [EXCLUDE_FROM_ALL])
#
# Adds a target that bakes assets into OUTPUT_DIR, by default a folder of the target's name in the build folder.
# With SOURCES each asset is a build step of its own, its path below BASE_DIR is mirrored, and <target>_OUTPUTS lists
# the blobs. With DIRECTORY every build runs `navbake batch`, which finds out for itself what is out of date.

cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

# The settings files that may apply to `source`. A depfile cannot name one that does not exist yet; a glob notices it.
function(_navbake_settings_files source result)
    set(found "")
    cmake_path(REMOVE_EXTENSION source LAST_ONLY OUTPUT_VARIABLE stem)
    set(folder "${source}")
    while(TRUE)
        cmake_path(GET folder PARENT_PATH folder)
        string(REGEX REPLACE "([][*?])" "[\\1]" literal "${folder}")
        file(GLOB present CONFIGURE_DEPENDS "${literal}/*navbake.toml")
        foreach(file "${folder}/navbake.toml" "${stem}.navbake.toml" "${source}.navbake.toml")
            if(file IN_LIST present)
                list(APPEND found "${file}")
            endif()
        endforeach()
        cmake_path(IS_PREFIX CMAKE_SOURCE_DIR "${folder}" inside)
        cmake_path(HAS_RELATIVE_PART folder below_root)
        if(NOT inside OR NOT below_root OR folder STREQUAL CMAKE_SOURCE_DIR)
            break()
        endif()
    endwhile()
    set(${result} "${found}" PARENT_SCOPE)
endfunction()

function(navbake_add_assets target)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "EXCLUDE_FROM_ALL" "DIRECTORY;BASE_DIR;OUTPUT_DIR" "SOURCES;FLAGS")
    if(ARG_UNPARSED_ARGUMENTS OR (ARG_SOURCES AND ARG_DIRECTORY) OR NOT (ARG_SOURCES OR ARG_DIRECTORY))
        message(FATAL_ERROR "navbake_add_assets(${target}) takes either SOURCES <file>... or DIRECTORY <dir>")
    endif()
    if(NOT ARG_OUTPUT_DIR)
        set(ARG_OUTPUT_DIR "${target}")
    endif()
    cmake_path(ABSOLUTE_PATH ARG_OUTPUT_DIR BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
    set(all ALL)
    if(ARG_EXCLUDE_FROM_ALL)
        set(all "")
    endif()

    if(ARG_DIRECTORY)
        cmake_path(ABSOLUTE_PATH ARG_DIRECTORY NORMALIZE)
        add_custom_target(${target} ${all}
            COMMAND navbake::navbake batch "${ARG_DIRECTORY}" -o "${ARG_OUTPUT_DIR}" ${ARG_FLAGS}
            USES_TERMINAL VERBATIM)
        return()
    endif()

    get_filename_component(base "${ARG_BASE_DIR}/." ABSOLUTE)
    if(NOT ARG_BASE_DIR)
        set(base "${CMAKE_CURRENT_SOURCE_DIR}")
    endif()
    set(outputs "")
    foreach(source IN LISTS ARG_SOURCES)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${base}" OUTPUT_VARIABLE name)
        cmake_path(APPEND ARG_OUTPUT_DIR "${name}" OUTPUT_VARIABLE output)
        cmake_path(REPLACE_EXTENSION output LAST_ONLY .nav)
        if(name MATCHES "^\\.\\./")
            message(FATAL_ERROR "${source} lies outside ${base}; give a BASE_DIR that holds every source")
        elseif(output IN_LIST outputs)
            message(FATAL_ERROR "${source} and another source would both be baked to ${output}; rename one")
        endif()
        list(APPEND outputs "${output}")

        set(verb bake)
        if(name MATCHES "\\.[Tt][Oo][Mm][Ll]$")
            set(verb merge)
        endif()
        # Depfiles stay out of OUTPUT_DIR, which can then be shipped whole.
        string(SHA1 id "${output}")
        set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/navbake-${id}.d")
        cmake_path(GET output PARENT_PATH folder)
        _navbake_settings_files("${source}" settings)
        add_custom_command(OUTPUT "${output}"
            COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
            COMMAND navbake::navbake ${verb} "${source}" -o "${output}" --depfile "${depfile}" --quiet ${ARG_FLAGS}
            DEPENDS "${source}" ${settings} navbake::navbake
            DEPFILE "${depfile}"
            COMMENT "Baking ${name}"
            VERBATIM)
    endforeach()
    add_custom_target(${target} ${all} DEPENDS ${outputs})
    set(${target}_OUTPUTS "${outputs}" PARENT_SCOPE)
endfunction()

cmake_policy(POP)
