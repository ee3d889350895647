#include "core/pad/Assignment.h"
#include "core/pad/lua/LuaState.h"

#include <cstring>

namespace kp {
namespace {

constexpr const char* memoryTypeName = "buffer";
constexpr const char* elementTypeName = "vector or struct (pick a part, as in a[i][lane] or a[i].x)";
constexpr const char* boxTypeName = "list or table (pick a part, as in v[lane] or v.x)";

struct MemoryHandle {
    Resource* resource;
    bool isInitial;

    const Extent& extent() const { return isInitial ? resource->initial().extent() : resource->extent(); }
    QString name() const { return resource->spec().name + (isInitial ? ".initial" : ""); }
};

/// A vector or a struct, with a copy of its bytes after it. Assigning to a part also changes the buffer.
struct ElementHandle {
    MemoryHandle memory;
    std::uint64_t offset;
    const ElementType* type;

    std::byte* bytes() { return reinterpret_cast<std::byte*>(this + 1); }
};

template <class T>
T& pushUserData(lua_State* lua, const char* typeName, T content, std::size_t extraBytes = 0, int userValues = 0)
{
    T* stored = new (lua_newuserdatauv(lua, sizeof(T) + extraBytes, userValues)) T(std::move(content));
    luaL_setmetatable(lua, typeName);
    return *stored;
}

template <class T>
T& self(lua_State* lua)
{
    return *static_cast<T*>(lua_touserdata(lua, 1));
}

/// The key, which is the second argument, as an index below `count`.
template <class Name>
std::uint64_t indexKey(lua_State* lua, std::uint64_t count, Name name)
{
    int isInteger = 0;
    const lua_Integer index = lua_tointegerx(lua, 2, &isInteger);
    if (!isInteger)
        throw InputError(phrase("the index %1 of %2 is not a whole number", luaL_tolstring(lua, 2, nullptr), name()));
    if (index < 0 || static_cast<std::uint64_t>(index) >= count)
        throw InputError(
            phrase("index %1 is outside %2, which has %3, counted from 0", index, name(), counted(count, "element")));
    return index;
}

int pushElement(lua_State* lua, const ElementHandle& element, const std::byte* bytes)
{
    if (element.type->shape == ElementType::Shape::Scalar)
        pushNumber(lua, element.type->leaves.front().scalar.load(bytes));
    else
        std::memcpy(pushUserData(lua, elementTypeName, element, element.type->sizeBytes).bytes(), bytes,
                    element.type->sizeBytes);
    return 1;
}

/// Stores the third argument, and gives the bytes that it became.
std::vector<std::byte> assignElement(lua_State* lua, const ElementHandle& element)
{
    if (element.memory.isInitial)
        throw InputError(phrase("'%1' cannot be changed", element.memory.name()));
    const std::size_t size = element.type->sizeBytes;
    std::vector<std::byte> bytes(size);
    if (element.type->shape == ElementType::Shape::Scalar) {
        // A packed channel shares its bytes with the others.
        if (element.type->leaves.front().scalar.packedBits)
            std::memcpy(bytes.data(), element.memory.resource->read(element.offset, size), size);
        element.type->leaves.front().scalar.store(bytes.data(), valueAt(lua, 3).toNumber());
    } else {
        storeValue(valueAt(lua, 3), *element.type, bytes.data());
    }
    std::memcpy(element.memory.resource->write(element.offset, size), bytes.data(), size);
    return bytes;
}

ElementHandle elementAtKey(lua_State* lua)
{
    const auto& memory = self<MemoryHandle>(lua);
    const ElementType* type = memory.resource->type().get();
    return {memory,
            indexKey(lua, memory.extent().count(), [&] { return phrase("'%1'", memory.name()); }) * type->sizeBytes,
            type};
}

int indexMemory(lua_State* lua)
{
    const auto& memory = self<MemoryHandle>(lua);
    if (lua_type(lua, 2) != LUA_TSTRING) {
        const ElementHandle element = elementAtKey(lua);
        return pushElement(lua, element,
                           memory.isInitial ? memory.resource->initial().data() + element.offset
                                            : memory.resource->read(element.offset, element.type->sizeBytes));
    }
    const std::string_view field = lua_tostring(lua, 2);
    if (field == "initial") {
        if (lua_getiuservalue(lua, 1, 1) == LUA_TNIL) {
            pushUserData(lua, memoryTypeName, MemoryHandle{memory.resource, true}, 0, 1);
            lua_pushvalue(lua, -1);
            lua_setiuservalue(lua, 1, 1);
        }
    } else if (field == "width" || field == "height" || field == "depth") {
        pushNumber(lua, memory.extent().axes[field == "width" ? 0 : field == "height" ? 1 : 2]);
    } else if (field == "count" || field == "bytes") {
        pushNumber(lua, memory.extent().bytes(field == "count" ? 1 : memory.resource->type()->sizeBytes));
    } else {
        throw InputError(phrase("'%1' has no '%2'%3", memory.name(), field.data(),
                                suggestion(field.data(), {"width", "height", "depth", "count", "bytes", "initial"})));
    }
    return 1;
}

int assignMemory(lua_State* lua)
{
    assignElement(lua, elementAtKey(lua));
    return 0;
}

int memoryLength(lua_State* lua)
{
    pushNumber(lua, self<MemoryHandle>(lua).extent().count());
    return 1;
}

const Member& memberAtKey(lua_State* lua)
{
    const ElementType& type = *self<ElementHandle>(lua).type;
    if (lua_type(lua, 2) != LUA_TSTRING)
        return type.members[indexKey(lua, type.members.size(), [&] { return type.name; })];
    const QString name = lua_tostring(lua, 2);
    const Member* member = type.member(name);
    if (!member && name.endsWith('_')) // a field called `end` cannot be written after a dot
        member = type.member(name.chopped(1));
    if (!member)
        throw InputError(phrase("%1 has no field '%2'%3", type.name, name, suggestion(name, type.memberNames())));
    return *member;
}

int indexElement(lua_State* lua)
{
    auto& element = self<ElementHandle>(lua);
    const Member& member = memberAtKey(lua);
    return pushElement(lua, {element.memory, element.offset + member.offset, member.type.get()},
                       element.bytes() + member.offset);
}

int assignMember(lua_State* lua)
{
    auto& element = self<ElementHandle>(lua);
    const Member& member = memberAtKey(lua);
    std::ranges::copy(assignElement(lua, {element.memory, element.offset + member.offset, member.type.get()}),
                      element.bytes() + member.offset);
    return 0;
}

int elementLength(lua_State* lua)
{
    pushNumber(lua, self<ElementHandle>(lua).type->members.size());
    return 1;
}

int indexBox(lua_State* lua)
{
    const auto& box = self<Value>(lua);
    if (lua_type(lua, 2) != LUA_TSTRING) {
        pushValue(lua, box.items[indexKey(lua, box.items.size(), [] { return "the list"; })]);
        return 1;
    }
    const QString name = lua_tostring(lua, 2);
    const qsizetype index =
        box.isList() && name.size() == 1 ? QStringView(u"xyzw").indexOf(name) : box.keys.indexOf(name);
    if (index < 0 || index >= std::ssize(box.items))
        throw InputError(phrase("there is no '.%1'%2", name, suggestion(name, box.keys)));
    pushValue(lua, box.items[index]);
    return 1;
}

int boxLength(lua_State* lua)
{
    pushNumber(lua, self<Value>(lua).items.size());
    return 1;
}

int destroyBox(lua_State* lua)
{
    self<Value>(lua) = {}; // left valid, as another finaliser may still reach it
    return 0;
}

void registerType(lua_State* lua, const char* name, std::initializer_list<luaL_Reg> methods)
{
    luaL_newmetatable(lua, name);
    for (const luaL_Reg& method : methods) {
        lua_pushcfunction(lua, method.func);
        lua_setfield(lua, -2, method.name);
    }
    // Hidden from scripts, so that the methods only ever get their own type as the first argument.
    lua_pushboolean(lua, 0);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 1);
}

Value tableAt(lua_State* lua, int index, int depth);

Value valueAtDepth(lua_State* lua, int index, int depth)
{
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return {};
    case LUA_TBOOLEAN:
        return Value::ofBoolean(lua_toboolean(lua, index));
    case LUA_TSTRING:
        return Value::ofText(lua_tostring(lua, index));
    case LUA_TTABLE:
        return tableAt(lua, lua_absindex(lua, index), depth);
    case LUA_TNUMBER:
        return Value::ofNumber(lua_isinteger(lua, index) ? Number(Number::Kind::Wrapping, lua_tointeger(lua, index))
                                                         : Number(lua_tonumber(lua, index)));
    default:
        break;
    }
    if (const auto* memory = static_cast<MemoryHandle*>(luaL_testudata(lua, index, memoryTypeName)))
        return Value::ofResource(memory->name());
    if (const auto* box = static_cast<Value*>(luaL_testudata(lua, index, boxTypeName)))
        return *box;
    auto* element = static_cast<ElementHandle*>(luaL_testudata(lua, index, elementTypeName));
    if (!element)
        throw InputError(phrase("a value is needed, not a %1", luaL_typename(lua, index)));
    Value list = Value::ofList({});
    for (const Leaf& leaf : element->type->leaves)
        list.items.push_back(Value::ofNumber(leaf.scalar.load(element->bytes() + leaf.offset)));
    return list;
}

Value tableAt(lua_State* lua, int index, int depth)
{
    if (depth > 16 || !lua_checkstack(lua, 4))
        throw InputError("the table is nested too deeply, or contains itself");
    const auto length = static_cast<lua_Integer>(lua_rawlen(lua, index));
    Value value = length > 0 ? Value::ofList({}) : Value::emptyTable();
    for (lua_Integer item = 1; item <= length; ++item) {
        lua_rawgeti(lua, index, item);
        value.items.push_back(valueAtDepth(lua, -1, depth + 1));
        lua_pop(lua, 1);
    }
    if (length > 0)
        return value;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING)
            throw InputError("a table's keys must be names, and a list must start at 1");
        value.insert(lua_tostring(lua, -2), valueAtDepth(lua, -1, depth + 1));
    }
    return value;
}

} // namespace

void registerValueTypes(lua_State* lua)
{
    registerType(
        lua, memoryTypeName,
        {{"__index", guarded<indexMemory>}, {"__newindex", guarded<assignMemory>}, {"__len", guarded<memoryLength>}});
    registerType(lua, elementTypeName,
                 {{"__index", guarded<indexElement>}, {"__newindex", guarded<assignMember>}, {"__len", elementLength}});
    registerType(lua, boxTypeName, {{"__index", guarded<indexBox>}, {"__len", boxLength}, {"__gc", destroyBox}});
}

void pushNumber(lua_State* lua, const Number& number)
{
    if (number.kind() == Number::Kind::Unsigned && number.bits() > LUA_MAXINTEGER)
        ++LuaState::of(lua).wrappedNumbers;
    if (number.isReal())
        lua_pushnumber(lua, number.toDouble());
    else
        lua_pushinteger(lua, static_cast<lua_Integer>(number.bits()));
}

void pushValue(lua_State* lua, const Value& value)
{
    Resource* resource =
        value.kind == Value::Kind::Resource ? LuaState::of(lua).scope.resource(value.text.section('.', 0, 0)) : nullptr;
    if (resource)
        pushUserData(lua, memoryTypeName, MemoryHandle{resource, value.text.endsWith(".initial")}, 0, 1);
    else if (value.kind == Value::Kind::Number)
        pushNumber(lua, value.number);
    else if (value.kind == Value::Kind::Boolean)
        lua_pushboolean(lua, value.number.bits() != 0);
    else if (value.isText())
        lua_pushstring(lua, value.text.toUtf8().constData());
    else
        pushUserData(lua, boxTypeName, value);
}

Value valueAt(lua_State* lua, int index)
{
    return valueAtDepth(lua, index, 0);
}

QStringList namesAt(lua_State* lua, int index)
{
    if (const auto* box = static_cast<Value*>(luaL_testudata(lua, index, boxTypeName)))
        return box->keys;
    const auto* element = static_cast<ElementHandle*>(luaL_testudata(lua, index, elementTypeName));
    const bool hasFields = element && element->type->shape != ElementType::Shape::Vector &&
                           element->type->shape != ElementType::Shape::Array;
    return hasFields ? element->type->memberNames() : QStringList();
}

std::optional<Array> arrayAt(lua_State* lua, int index)
{
    const auto* memory = static_cast<MemoryHandle*>(luaL_testudata(lua, index, memoryTypeName));
    if (!memory)
        return std::nullopt;
    return memory->isInitial ? memory->resource->initial() : memory->resource->present();
}

} // namespace kp
