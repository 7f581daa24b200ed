# Writes each shader as a C string, named for its file: mesh.vert.glsl becomes mesh_vert_glsl.
#   cmake -DFOLDER=src/render/shaders -DOUTPUT=shader_sources.h -P embed_shaders.cmake
# Comments, indentation and the spaces around operators are left out, since the page downloads all of it.
file(GLOB shaders ${FOLDER}/*.glsl)
set(header "/* Made from the .glsl files by embed_shaders.cmake. */\n")
foreach(shader ${shaders})
  get_filename_component(name ${shader} NAME)
  string(MAKE_C_IDENTIFIER ${name} name)
  file(READ ${shader} text)
  string(REGEX REPLACE "/\\*[^*]*\\*+([^/*][^*]*\\*+)*/" "" text "${text}")
  string(REGEX REPLACE " +([-+*/<>=?:&|!]=?|&&|\\|\\||<<|>>) +([^-+])" "\\1\\2" text "${text}")
  string(REGEX REPLACE "([,;{]) +" "\\1" text "${text}")
  string(REGEX REPLACE "(if|for|while) \\(" "\\1(" text "${text}")
  string(REGEX REPLACE "([;{},])\n[ \n]*([^#\n ])" "\\1\\2" text "${text}")
  string(REGEX REPLACE " *\n[ \n]*" "\\\\n\"\n\"" text "${text}")
  string(APPEND header "static const char ${name}[] = \"${text}\";\n")
endforeach()
file(WRITE ${OUTPUT} "${header}")
