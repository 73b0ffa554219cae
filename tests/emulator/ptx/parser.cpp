#include "ptx/parser.hpp"

#include "machine/memory.hpp"
#include "ptx/decoder.hpp"
#include "ptx/link.hpp"
#include "ptx/optimize.hpp"
#include "ptx/order.hpp"
#include "ptx/registers.hpp"

#include <charconv>

namespace emulator {
namespace {

using Kind = Symbol::Kind;

/// Variables of the small state spaces lie this far apart, so that an overrun hits none.
constexpr u64 variable_stride = 1U << 18U;
constexpr u64 dynamic_shared_address = variable_stride;

/// The first CUDA release that reads a PTX version, by the release history in the PTX ISA.
int first_driver_for(int major, int minor) {
    return (major + 4) * 1000 + (major == 8 && minor >= 6 ? minor + 1 : minor) * 10;
}

/// The number that follows `prefix` in `text`.
int number_after(std::string_view prefix, std::string_view text) {
    u8 number = 0;
    if (!text.starts_with(prefix) ||
        std::from_chars(text.begin() + prefix.size(), text.end(), number).ec != std::errc{}) {
        refuse("a bad version or target", text);
    }
    return number;
}

class Parser {
public:
    explicit Parser(std::string_view text) : lexer_(text) {}

    Program parse(int driver_version) {
        try {
            parse_header(driver_version);
            while (!lexer_.peek().empty()) {
                parse_definition();
            }
        } catch (const Failure& failure) {
            throw Failure(failure.code,
                          "PTX line " + std::to_string(line_) + ": " + failure.what());
        }
        link(module_.program);
        return std::move(module_.program);
    }

private:
    void parse_header(int driver_version) {
        lexer_.expect(".version");
        const std::string_view version = lexer_.next();
        const int major = number_after("", version);
        const int minor = number_after(std::to_string(major) + ".", version);
        lexer_.expect(".target");
        module_.program.target = number_after("sm_", lexer_.next());
        require(first_driver_for(major, minor) <= driver_version,
                CUDA_ERROR_UNSUPPORTED_PTX_VERSION, "the PTX version is newer than the driver");
        lexer_.expect(".address_size");
        lexer_.expect("64");
    }

    void parse_definition() {
        line_ = lexer_.line();
        if (lexer_.peek() == ".file") {
            lexer_.skip_line();
            return;
        }
        const bool external = lexer_.accept(".extern");
        static_cast<void>(lexer_.accept(".visible") || lexer_.accept(".weak"));
        const std::string_view directive = lexer_.next();
        if (directive == ".entry" || directive == ".func") {
            parse_function(directive == ".entry");
        } else {
            parse_variable(directive, external);
        }
    }

    void parse_variable(std::string_view directive, bool external) {
        const Space space = find_space(directive.substr(1)).value_or(Space::generic);
        if (space != Space::shared && (external || space > Space::constant)) {
            refuse("unsupported directive", directive);
        }
        const Declaration declared = parse_declaration(lexer_);
        Variable& variable = module_.program.variables.emplace_back();
        variable.name = declared.name;
        variable.space = space;
        variable.dynamic = external;
        if (space != Space::shared && lexer_.accept("=")) {
            parse_initializer(variable.initial, declared.type);
        }
        lexer_.expect(";");
        variable.size = declared.bytes != 0 ? declared.bytes : variable.initial.size();
        if (variable.initial.size() > variable.size) {
            refuse("too many initial values for", declared.name);
        }
        // A constant or shared variable is aligned as declared and no better.
        const u64 slot = 1 + module_.program.variables.size();
        variable.address = external ? dynamic_shared_address
                           : space == Space::global
                               ? reserve_global_address(variable.size, Owner::module)
                               : slot * variable_stride + declared.alignment;
        module_.symbols.declare(declared.name, {Kind::variable, 0, 0, &variable});
    }

    void parse_initializer(std::vector<u8>& bytes, Type type) {
        if (lexer_.accept("{")) {
            do {
                parse_initializer(bytes, type);
            } while (lexer_.accept(","));
            lexer_.expect("}");
            return;
        }
        const u64 value = lexer_.at_integer() ? lexer_.integer() : parse_address_constant();
        for (u32 byte = 0; byte < type.bytes; ++byte) {
            bytes.push_back(value >> 8 * byte);
        }
    }

    /// `name` or `generic(name)`, with an optional offset.
    u64 parse_address_constant() {
        const bool generic = lexer_.accept("generic") && lexer_.accept("(");
        const std::string_view name = lexer_.next();
        const Variable* const variable = module_.symbols.at(name).variable;
        if (variable == nullptr) {
            refuse("unsupported: the address of", name);
        }
        if (generic) {
            lexer_.expect(")");
        }
        return variable->address + (generic ? window(variable->space) : 0) +
               (lexer_.accept("+") ? lexer_.integer() : 0);
    }

    std::vector<Declaration> parse_parameters() {
        std::vector<Declaration> parameters;
        if (lexer_.accept("(") && !lexer_.accept(")")) {
            do {
                lexer_.expect(".param");
                parameters.push_back(parse_declaration(lexer_));
            } while (lexer_.accept(","));
            lexer_.expect(")");
        }
        return parameters;
    }

    void parse_function(bool is_kernel) {
        const std::vector<Declaration> results = parse_parameters();
        const std::string_view name = lexer_.next();
        const std::vector<Declaration> parameters = parse_parameters();
        if (!module_.symbols.find(name)) {
            Function& declared = module_.program.functions.emplace_back();
            declared.name = name;
            declared.is_kernel = is_kernel;
            module_.symbols.declare(name, {Kind::function, 0, 0, nullptr, &declared});
        }
        Function* const function = module_.symbols.at(name).function;
        if (function == nullptr || !function->blocks.empty() || (is_kernel && !results.empty())) {
            refuse("a conflicting declaration of", name);
        }
        parse_tuning(*function);
        if (lexer_.accept(";")) {
            return;
        }

        Builder builder(module_, *function);
        module_.symbols.open_scope();
        for (const Declaration& result : results) {
            declare_parameter(builder, result, function->results);
        }
        if (is_kernel) {
            declare_kernel_parameters(*function, parameters);
        } else {
            for (const Declaration& parameter : parameters) {
                declare_parameter(builder, parameter, function->parameters);
            }
        }
        Decoder decoder(builder);
        lexer_.expect("{");
        parse_scope(builder, decoder);
        module_.symbols.close_scope();
        const u32 registers = builder.finish();
        optimize(*function, registers);
        order_blocks(*function);
        allocate_registers(*function, registers);
    }

    void parse_tuning(Function& function) {
        const auto dimensions = [&] {
            std::array<u32, 3> sizes{1, 1, 1};
            for (u32 axis = 0; axis == 0 || (axis < 3 && lexer_.accept(",")); ++axis) {
                sizes[axis] = lexer_.integer();
            }
            function.max_threads = std::clamp(sizes[0] * sizes[1] * sizes[2], 1U, 1024U);
            return sizes;
        };
        for (;;) {
            if (lexer_.accept(".maxntid")) {
                dimensions();
            } else if (lexer_.accept(".reqntid")) {
                function.required_threads = dimensions();
            } else if (lexer_.accept(".minnctapersm") || lexer_.accept(".maxnreg")) {
                lexer_.integer();
            } else if (!lexer_.accept(".noreturn")) {
                return;
            }
        }
    }

    void declare_kernel_parameters(Function& kernel, const std::vector<Declaration>& parameters) {
        constexpr u64 parameter_limit = 32764;
        kernel.kernel_parameters.reserve(parameters.size());
        u64 end = 0;
        for (const Declaration& declared : parameters) {
            const u64 offset = round_up(end, declared.alignment);
            end = offset + declared.bytes;
            require(end <= parameter_limit, CUDA_ERROR_INVALID_PTX, "the parameters are too large");
            Variable& variable = kernel.kernel_parameters.emplace_back();
            variable.space = Space::parameter;
            variable.address = kernel.kernel_parameters.size() * variable_stride + offset;
            variable.size = declared.bytes;
            module_.symbols.declare(declared.name, {Kind::variable, 0, 0, &variable});
        }
    }

    void declare_parameter(Builder& builder, const Declaration& declared, std::vector<Slot>& rows) {
        const auto bytes = static_cast<u32>(declared.bytes);
        const Slot first = builder.fresh((bytes + 3) / 4);
        module_.symbols.declare(declared.name, {Kind::parameter, first, bytes});
        for (u32 word = 0; word < (bytes + 3) / 4; ++word) {
            rows.push_back(first + static_cast<Slot>(word));
        }
    }

    /// Reads up to and including the closing brace.
    void parse_scope(Builder& builder, Decoder& decoder) {
        module_.symbols.open_scope();
        while (!lexer_.accept("}")) {
            line_ = lexer_.line();
            if (lexer_.accept("{")) {
                parse_scope(builder, decoder);
            } else if (lexer_.peek().starts_with('.')) {
                parse_directive(builder);
            } else {
                parse_statement(builder, decoder);
            }
        }
        module_.symbols.close_scope();
    }

    void parse_directive(Builder& builder) {
        if (lexer_.peek() == ".loc") {
            lexer_.skip_line();
            return;
        }
        const std::string_view directive = lexer_.next();
        if (directive == ".reg") {
            parse_registers(builder);
        } else if (directive == ".param") {
            std::vector<Slot> rows;
            declare_parameter(builder, parse_declaration(lexer_), rows);
        } else if (directive == ".local") {
            const Declaration declared = parse_declaration(lexer_);
            const s32 offset = builder.reserve_frame(declared.bytes, declared.alignment);
            module_.symbols.declare(declared.name, {Kind::local, offset});
        } else if (directive == ".pragma") {
            lexer_.next();
        } else {
            parse_variable(directive, false);
            return;
        }
        lexer_.expect(";");
    }

    void parse_registers(Builder& builder) {
        const Declaration declared = parse_declaration(lexer_);
        const u32 words = declared.type.words();
        for (std::string_view name = declared.name;; name = lexer_.next()) {
            u32 count = 0;
            if (lexer_.accept("<")) {
                count = std::min<u64>(lexer_.integer(), 1U << 30U);
                lexer_.expect(">");
            }
            const Slot first = builder.fresh(std::max(count, 1U) * words);
            module_.symbols.declare(name, {Kind::reg, first, words}, count);
            if (!lexer_.accept(",")) {
                return;
            }
        }
    }

    void parse_statement(Builder& builder, Decoder& decoder) {
        const bool guarded = lexer_.accept("@");
        const Operand predicate = guarded ? parse_operand(lexer_) : Operand{};
        const std::string_view word = lexer_.next();
        if (!guarded && lexer_.accept(":")) {
            parse_label(builder, decoder, word);
            return;
        }
        operands_.clear();
        if (!lexer_.accept(";")) {
            do {
                operands_.push_back(parse_operand(lexer_));
            } while (lexer_.accept(","));
            lexer_.expect(";");
        }
        builder.begin_statement(line_);
        const u32 guard = guarded ? builder.begin_guard(predicate) : 0;
        decoder.decode({word, operands_});
        if (guarded) {
            builder.end_guard(guard);
        }
    }

    void parse_label(Builder& builder, Decoder& decoder, std::string_view name) {
        if (!lexer_.accept(".branchtargets")) {
            builder.place_label(name);
            return;
        }
        std::vector<std::string_view> labels;
        do {
            labels.push_back(lexer_.next());
        } while (lexer_.accept(","));
        lexer_.expect(";");
        decoder.add_branch_targets(name, std::move(labels));
    }

    Lexer lexer_;
    ModuleContext module_;
    std::vector<Operand> operands_;
    u32 line_ = 1;
};

} // namespace

Program parse_program(std::string_view text, int driver_version) {
    return Parser(text).parse(driver_version);
}

} // namespace emulator
