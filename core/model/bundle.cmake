# Writes OUTPUT, a source file with the text of each model that MODELS/order.txt lists under its subjects.
file(STRINGS ${MODELS}/order.txt ids)
set(rows "")
foreach(id IN LISTS ids)
    if(id MATCHES "^# (.*)")
        set(subject "${CMAKE_MATCH_1}")
        continue()
    endif()
    file(READ ${MODELS}/${id}.toml text)
    string(APPEND rows "        {\"${id}\", R\"model(${text})model\", \"${subject}\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"core/model/bundled.h\"

std::span<const oscilla::BundledModel> oscilla::bundledModels() {
    static const std::vector<BundledModel> models{
${rows}    };
    return models;
}
")
