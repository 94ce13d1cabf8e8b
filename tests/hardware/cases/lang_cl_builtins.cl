// OpenCL's integer, conversion, relational, common and geometric functions, on scalars and vectors.
// case lang_cl_integers [untimed]: --kernel integers --grid 1 --block 64 --arg a=i32:64:randint=-2147483648,2147483648 --arg b=i32:64:randint=-2147483648,2147483648 --arg out=i64:2048
// case lang_cl_conversions [untimed]: --kernel conversions --grid 1 --block 64 --arg a=f32:256:uniform=-300,300 --arg b=i32:64:randint=-2147483648,2147483648 --arg out=i32:2560
// case lang_cl_reals [untimed,tolerance=1e-5]: --kernel reals --grid 1 --block 32 --arg a=f32:128:uniform=0.2,0.9 --arg b=f32:128:uniform=-3,3 --arg out=f32:1536

kernel void integers(global const int* a, global const int* b, global long* out)
{
    int x = a[get_global_id(0)], y = b[get_global_id(0)];
    uint u = x, v = y;
    long wide = upsample(x, v), other = upsample(y, u);
    global long* o = out + 32 * get_global_id(0);
    *o++ = add_sat(x, y);
    *o++ = add_sat(u, v);
    *o++ = sub_sat(x, y);
    *o++ = sub_sat(u, v);
    *o++ = add_sat(wide, other);
    *o++ = sub_sat(wide, other);
    *o++ = mad_sat(x >> 15, y >> 15, x);
    *o++ = mad_sat(u >> 16, v >> 15, u);
    *o++ = mul_hi(x, y);
    *o++ = mul_hi((ulong)wide, (ulong)other);
    *o++ = abs(x) + (long)abs_diff(x, y);
    *o++ = hadd(x, y);
    *o++ = rhadd(u, v);
    *o++ = clz((uchar)x) + 100 * clz(u >> 9) + 10000 * popcount(wide);
    *o++ = rotate(u, v);
    *o++ = mad24(x >> 20, y >> 20, 5);
    *o++ = clamp(x, -1000000000, 1000000000);
    *o++ = bitselect(x, y, 0x0ff0f00f);
    *o++ = as_int(add_sat(as_char4(x), as_char4(y)));
    *o++ = as_int(sub_sat(as_ushort2(x), as_ushort2(y)));
    *o++ = as_int(rotate(as_uchar4(x), as_uchar4(y)));
    *o++ = as_int(select(as_char4(x), as_char4(y), as_char4(x ^ y)));
    *o++ = as_int(shuffle2(as_char4(x), as_char4(y), as_uchar4(y)));
    *o++ = any(as_char4(x)) + 2 * all(as_short2(y)) + 4 * select(1, 2, x & 1);
}

kernel void conversions(global const float* a, global const int* b, global int4* out)
{
    float4 x = vload4(get_global_id(0), a);
    int y = b[get_global_id(0)];
    int4 spread = (int4)(y, y >> 8, y >> 16, y >> 23);
    global int4* o = out + 10 * get_global_id(0);
    *o++ = convert_int4(x);
    *o++ = convert_int4_rte(x);
    *o++ = convert_int4_rtn(x);
    *o++ = convert_int4(convert_uchar4_sat_rtp(x));
    *o++ = convert_int4(convert_char4_sat(spread));
    *o++ = convert_int4(convert_ushort4_sat(spread));
    *o++ = as_int4(convert_float4_rtz(spread));
    *o++ = as_int4(convert_float4_rtp(spread));
    *o++ = isgreater(x, x.yzwx) + 2 * signbit(x);
    *o++ = (int4)(isless(x.x, x.y), isfinite(x.z), convert_int_sat(x.w * 1e7f), 0);
}

kernel void reals(global const float4* a, global const float4* b, global float4* out)
{
    float4 x = a[get_global_id(0)], y = b[get_global_id(0)], second;
    global float4* o = out + 12 * get_global_id(0);
    *o++ = (float4)(dot(x, y), length(y.xyz), distance(x.xy, y.xy), 0);
    *o++ = cross(x, y);
    *o++ = normalize(y);
    *o++ = mix(x, y, 0.25f) + step(0.5f, x);
    *o++ = smoothstep(-1.0f, 2.0f, y) + sign(y);
    *o++ = radians(y) + degrees(x) / 50;
    *o++ = fract(y, &second);
    *o++ = second + maxmag(x, y);
    *o++ = sincos(y, &second);
    *o++ = second + exp(x) + log(x);
    *o++ = pown(x, 3) + rootn(x, 3) + powr(x, y) / 50;
    *o++ = acospi(x) + atan2pi(y, x) + sinpi(y);
}
