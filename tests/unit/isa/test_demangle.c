/* Expected names agree with c++filt's, less parameters, literal suffixes and anonymous namespaces. */
#include "isa/demangle.h"
#include "isa/text.h"
#include "tests/unit/unit_test.h"

static const char *const names[][2] = {
    {"vector_add", "vector_add"},
    {"_Z10vector_addPKfS0_Pfi", "vector_add"},
    {"_ZL5table", "table"},
    {"_ZN7physics7reflectERfS0_f", "physics::reflect"},
    {"_Z6reduceIfLj256EEvPT_", "reduce<float, 256>"},
    {"_Z4stepILin3ELb1EEvv", "step<-3, true>"},
    {"_Z3runIN2ns3BoxIiEES2_Evv", "run<ns::Box<int>, ns::Box<int>>"},
    {"_Z3allIJifEEvDpT_", "all<int, float>"},
    {"_Z5applyIZ4mainEUliE0_EvT_", "apply<main::{lambda(int)#2}>"},
    {"_Z3mapIXadL_Z6squarefEEEvPf", "map<square>"},
    {"_ZN12_GLOBAL__N_14fillEPi", "fill"},
    {"_ZN33_INTERNAL_0a1b2c3d_4_a_cu_5e6f7a83minExx", "min"},
    {"_ZNK4Vec2plERKS_", "Vec2::operator+"},
    {"_ZN3BoxIiEC2Ev", "Box<int>::Box"},
    {"_ZN3BoxIiED1Ev", "Box<int>::~Box"},
    {"_ZTV5Shape", "vtable for Shape"},
    {"_ZZ7reversePfiE3tmp", "tmp"},
    {"_ZZ9summariseIhLi96EEvPKT_S0_P7SummaryE7perTile_0", "perTile"},
    {"histogram_$_counts", "counts"},
    {"histogram_$_counts_$_1", "counts"},
    /* Not understood, so unchanged. */
    {"_Z3addPi_param_0", "_Z3addPi_param_0"},
    {"_Z99short", "_Z99short"},
    {"_Z1fIS5_Evv", "_Z1fIS5_Evv"},
    {"_ZN", "_ZN"},
    {"_Z", "_Z"},
};

TEST_EACH(a_name_is_as_in_the_source, COUNT_OF(names))
{
    struct arena arena = {0};
    ck_assert_str_eq(demangle_name(&arena, names[_i][0]), names[_i][1]);
    arena_free(&arena);
}
END_TEST

static const char *const signatures[][2] = {
    {"_Z1fv", ""},
    {"_Z1fPKfS0_Pfij", "float const*;float const*;float*;int;unsigned int;"},
    {"_Z1fP6__halfS_RVy", "__half*;__half;unsigned long long volatile&;"},
    {"_Z1fIdLi4EEvPT_PAT0__S0_", "double*;double (*)[4];"},
    {"_Z1fPFfiiE", "float (*)(int, int);"},
    {"_Z1fIJicEEvDpPT_l", "int*;char*;long;"},
    {"_Z1fN2ns1AENS_1BIS0_EE", "ns::A;ns::B<ns::A>;"},
};

TEST_EACH(parameter_types_are_spelt_out, COUNT_OF(signatures))
{
    struct arena arena = {0};
    struct text text = {0};
    struct demangled_parameters parameters = demangle_parameters(&arena, signatures[_i][0]);
    ck_assert(parameters.is_known);
    LIST_FOR_EACH (type, &parameters.types)
        text_format(&text, "%s;", *type);
    ck_assert_str_eq(text_string(&text), signatures[_i][1]);
    text_free(&text);
    arena_free(&arena);
}
END_TEST

TEST(c_names_and_endless_types_have_no_known_parameters)
{
    struct arena arena = {0};
    struct text name = {0};
    text_add(&name, "_Z1f");
    text_add_repeated(&name, 'P', 100000);
    ck_assert(!demangle_parameters(&arena, name.data).is_known);
    ck_assert(!demangle_parameters(&arena, "vector_add").is_known);
    text_free(&name);
    arena_free(&arena);
}
END_TEST
