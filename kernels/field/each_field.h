// Includes the file that TEMPLATE names twice: for Fp and G1, then for Fp2 and G2.
//
// In a template, FIELD is the element type, DEGREE its degree over Fp, F(mul) is fp_mul or fp2_mul,
// G(add) is g1_add or g2_add, and K(B) is the constant G1_B or G2_B. OTHER(add) is the other
// group's.

#define FIELD fp
#define DEGREE 1
#define F(name) fp_##name
#define G(name) g1_##name
#define K(name) G1_##name
#define OTHER(name) g2_##name
#include TEMPLATE
#undef OTHER
#undef FIELD
#undef DEGREE
#undef F
#undef G
#undef K

#define FIELD fp2
#define DEGREE 2
#define F(name) fp2_##name
#define G(name) g2_##name
#define K(name) G2_##name
#define OTHER(name) g1_##name
#include TEMPLATE
#undef OTHER
#undef FIELD
#undef DEGREE
#undef F
#undef G
#undef K

#undef TEMPLATE
