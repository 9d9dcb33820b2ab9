# Writes OUTPUT, a source file with the text of each model that MODELS/order.txt lists.
file(STRINGS ${MODELS}/order.txt ids)
set(rows "")
foreach(id IN LISTS ids)
    file(READ ${MODELS}/${id}.toml text)
    string(APPEND rows "        {\"${id}\", R\"model(${text})model\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"core/model/bundled.h\"

std::span<const oscilla::BundledModel> oscilla::bundledModels() {
    static const std::vector<BundledModel> models{
${rows}    };
    return models;
}
")
